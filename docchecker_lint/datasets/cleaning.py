"""What becomes of each row once it has its verdict."""

from dataclasses import dataclass

from docchecker_lint.datasets.batches import Batch
from docchecker_lint.datasets.json_lines import Write, as_line
from docchecker_lint.datasets.pairs import Pair, with_summary
from docchecker_lint.datasets.progress import Display
from docchecker_lint.datasets.rows import Row
from docchecker_lint.datasets.scoring import Verdict

DROP, SCORE, RESUMMARISE = "drop", "score", "resummarise"
SCORE_COLUMN, FLAG_COLUMN, OLD_SUMMARY_COLUMN = "docchecker_score", "docchecker_inconsistent", "docchecker_old_summary"
ADDED_COLUMNS: dict[str, dict[str, type]] = {
    DROP: {},
    SCORE: {SCORE_COLUMN: float, FLAG_COLUMN: bool},
    RESUMMARISE: {SCORE_COLUMN: float, FLAG_COLUMN: bool, OLD_SUMMARY_COLUMN: str},
}
BAD_ROWS_SHOWN = 20


@dataclass
class Cleaner:
    mode: str
    write: Write
    write_bad: Write
    display: Display
    consistent: int = 0
    inconsistent: int = 0
    bad: int = 0

    def take(self, batch: Batch, verdicts: list[Verdict]) -> None:
        judged = zip(batch.pairs, verdicts, strict=True)
        for row in batch.rows:
            if row.fault:
                self._keep_aside(row, row.fault)
            else:
                self._settle(row, *next(judged))
        self.display.reached(batch.rows[-1])

    def _settle(self, row: Row, pair: Pair, verdict: Verdict) -> None:
        if verdict.new_summary == "":
            self._keep_aside(row, "is inconsistent, and no summary could be written for it")
            return
        self.inconsistent += verdict.is_inconsistent
        self.consistent += not verdict.is_inconsistent
        if self.mode == DROP:
            if not verdict.is_inconsistent:
                self.write(row.fields, row.line)
            return
        fields = with_summary(row.fields, verdict.new_summary) if verdict.new_summary else row.fields
        values = {
            SCORE_COLUMN: verdict.score,
            FLAG_COLUMN: verdict.is_inconsistent,
            OLD_SUMMARY_COLUMN: pair.summary if verdict.new_summary else None,
        }
        self.write(fields | {column: values[column] for column in ADDED_COLUMNS[self.mode]}, None)

    def _keep_aside(self, row: Row, reason: str) -> None:
        self.bad += 1
        self.write_bad({"row": row.number, "reason": reason, "text": row.line or as_line(row.fields)}, None)
        if self.bad <= BAD_ROWS_SHOWN:
            self.display.say(f"row {row.number} {reason}")
