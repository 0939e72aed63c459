---@type vim.lsp.Config
return {
  cmd = { 'wordfit', 'serve' },
  filetypes = {
    'gitcommit',
    'html',
    'markdown',
    'markdown.mdx',
    'mdx',
    'plaintex',
    'quarto',
    'rmd',
    'rst',
    'tex',
    'text',
  },
  root_markers = { 'wordfit.toml', '.git' },
}
