"""From the event that started a workflow to the options that tell the linter what to compare."""

import json
import os
from pathlib import Path
from typing import Any

import history

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.source.git import find_repository

Event = dict[str, Any]


def scope() -> list[str]:
    repository = find_repository()
    if repository is None or repository.head is None:
        raise CannotCheckError("nothing is checked out here; run actions/checkout first, or set working-directory")
    head = repository.head
    event: Event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    base: str | None
    if "pull_request" in event:
        base, target = _of_pull_request(event["pull_request"], head)
    elif "merge_group" in event:
        base, target = history.merge_base("origin", event["merge_group"]["base_sha"], head), head
    elif os.environ["GITHUB_EVENT_NAME"] == "push":
        base, target = _of_push(event, head), head
    else:
        base, target = _fork_point(event, head), head
        if base == head:  # on the default branch, with no change to speak of
            base = None
    if base is None:
        history.complete("origin", head)
        return ["--all"]
    # Naming the target keeps out the files that earlier steps have built.
    return ["--from-ref", base, "--to-ref", target]


def _of_pull_request(request: Event, head: str) -> tuple[str, str]:
    proposed, into = request["head"], request["base"]
    parents = history.parents(head)
    if parents[1:] == [proposed["sha"]]:  # GitHub's trial merge
        remote, start, target = "origin", parents[0], head
    else:
        # In a checkout of the fork, origin's copy of the base branch may be old.
        remote = "origin" if history.is_origin(into["repo"]["full_name"]) else into["repo"]["clone_url"]
        start = history.branch_tip(remote, into["ref"]) or into["sha"]
        # By default, pull_request_target checks out none of the pull request.
        target = proposed["sha"] if head == os.environ["GITHUB_SHA"] else head
    base = history.merge_base(remote, start, target)
    if base == target:  # merged since; until then the event's base can lag behind the branch
        base = history.merge_base(remote, into["sha"], target)
    if base is None:
        raise CannotCheckError("the checkout shares no history with the pull request's base; check out this repository")
    return base, target


def _of_push(event: Event, head: str) -> str | None:
    is_new = not event["before"].strip("0")
    is_default = event["ref"] == f"refs/heads/{event['repository']['default_branch']}"
    if not is_default and (is_new or event["forced"]):  # after a rebase, `before` would bring in others' work
        return _fork_point(event, head)
    try:
        return None if is_new else history.merge_base("origin", event["before"], head)
    except CannotCheckError:
        if event["forced"]:  # the overwritten commit may be gone
            return None
        raise


def _fork_point(event: Event, head: str) -> str | None:
    """Where the commit's history leaves the default branch."""
    default = event.get("repository", {}).get("default_branch")
    tip = history.branch_tip("origin", default) if default else None
    return history.merge_base("origin", tip, head) if tip else None
