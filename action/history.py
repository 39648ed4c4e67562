"""Questions about commits, in a clone that is deepened only as far as the answers need."""

import os
import subprocess

from docchecker_lint.errors import CannotCheckError

_DEPTHS = (2, 32, 512)


def commit(name: str) -> str | None:
    """None if the clone lacks it."""
    return _run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}").stdout.strip() or None


def parents(commit_id: str) -> list[str]:
    """Read from the object, since a shallow clone hides them from every other command."""
    header = _git("cat-file", "commit", commit_id).partition("\n\n")[0]
    return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]


def is_origin(full_name: str) -> bool:
    """Whether this is a clone of `owner/name`."""
    url = _git("remote", "get-url", "origin").lower().removesuffix(".git")
    return url.endswith((f"/{full_name.lower()}", f":{full_name.lower()}"))


def branch_tip(remote: str, branch: str) -> str | None:
    """None if there is no such branch."""
    if remote == "origin" and not _is_shallow() and (fetched := commit(f"refs/remotes/origin/{branch}")):
        return fetched
    listing = _git("ls-remote", "--", remote, f"refs/heads/{branch}")
    return listing.split()[0] if listing else None


def merge_base(remote: str, start: str, end: str) -> str | None:
    """Of two commits given by id; None if their histories are unrelated."""
    present = int(_git("rev-list", "--count", "HEAD"))  # a smaller depth would take history from later steps
    for depth in (depth for depth in _DEPTHS if depth >= present):
        if not _is_shallow() or _is_deep_enough(start, end):
            break
        _fetch(remote, [start, end], f"--depth={depth}")
    if not _is_deep_enough(start, end):
        complete(remote, start, end)
    return _visible_merge_base(start, end)


def complete(remote: str, *commit_ids: str) -> None:
    """Fetches all that is missing of their history."""
    if _is_shallow():
        _fetch(remote, list(commit_ids), "--unshallow")
    elif missing := [commit_id for commit_id in commit_ids if not commit(commit_id)]:
        _fetch(remote, missing)


def _is_deep_enough(start: str, end: str) -> bool:
    """While either side is cut off before it meets the other, a nearer merge base may lie behind the cut."""
    base = _visible_merge_base(start, end)
    return base is not None and (base in (start, end) or not _git("rev-list", "--max-parents=0", f"{start}...{end}"))


def _visible_merge_base(start: str, end: str) -> str | None:
    return _run("merge-base", "--end-of-options", start, end).stdout.strip() or None


def _is_shallow() -> bool:
    return _git("rev-parse", "--is-shallow-repository") == "true"


def _fetch(remote: str, commit_ids: list[str], *options: str) -> None:
    _git("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *options, "--", remote, *commit_ids)


def _git(*arguments: str) -> str:
    done = _run(*arguments)
    if done.returncode:
        raise CannotCheckError(
            f"`git {arguments[0]}` failed; keep the checkout's credentials, or check out with fetch-depth: 0. "
            f"Git reports: {' '.join(done.stderr.split())}"
        )
    return done.stdout.strip()


def _run(*arguments: str) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    return subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", errors="replace", env=environment)
