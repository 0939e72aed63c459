"""`--format json`"""

from __future__ import annotations

import json

from wordfit.cli.output.results import Result


def json_report(results: list[Result]) -> str:
    items = [
        {
            "path": result.path,
            "line": result.line,
            "column": result.column,
            "end_line": result.end_line,
            "end_column": result.end_column,
            "text": result.finding.text,
            "rule": result.finding.rule,
            "severity": result.severity,
            "message": result.finding.message,
            "suggestions": result.finding.suggestions,
            **_place(result),
        }
        for result in results
    ]
    return json.dumps(items, indent=2)


def _place(result: Result) -> dict[str, object]:
    if result.place is None:
        return {}
    line, column = result.shown_position
    in_cell = {"cell_line": line, "cell_column": column}
    more = in_cell if result.has_lines else {"sentence": result.sentence}
    return {**result.place.labels, **more}
