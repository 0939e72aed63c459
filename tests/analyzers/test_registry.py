import pytest

from scripts.write_rules import written
from wordfit.analyzers.hard_words.features import CHECK_FEATURES
from wordfit.models.errors import ModelError
from wordfit.models.language import Language
from wordfit.models.trees import Trees


def test_the_docs_and_the_extension_list_the_registry_s_rules():
    for path, content in written().items():
        assert path.read_text(encoding="utf-8") == content, "run `make rules`"


def test_trees_refuse_a_feature_that_was_renamed():
    path = Language("en").trained / "selection.npz"
    with pytest.raises(ModelError, match="zipf_gain"):
        Trees(path, CHECK_FEATURES - {"zipf_gain"})
    with pytest.raises(ModelError, match="zipf_rise"):
        Trees(path, CHECK_FEATURES).scores([{"zipf_rise": 1.0}])
