"""Ray is slow to start, so one cluster serves every test here."""

import secrets
import socket
import tempfile

import pytest

from tests.filtering.samples import in_a_process, pairs, save


@pytest.fixture(scope="module")
def cluster():
    """A head that takes no work, and two workers, on the loopback address."""
    # pytest's own folders are too deep for the names of Ray's sockets.
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system, this keeps Ray to loopback
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())  # or Ray saves one in the home folder
        from ray.cluster_utils import Cluster

        # Even with the dashboard and usage statistics off, this server starts and calls cloud metadata addresses.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        started = Cluster()
        try:
            for cpus in (0, 1, 1):
                started.add_node(num_cpus=cpus, include_dashboard=False, no_monitor=True, node_ip_address="127.0.0.1")
            yield started
        finally:
            started.shutdown()


def test_a_cluster_gives_the_same_result_as_local_cores(cluster, tmp_path):
    rows = [*pairs(50), *[{"code": "f()"}] * 4100, *pairs(50)]  # bad rows are a quick way into a second round
    source = save(tmp_path / "in.jsonl.gz", rows)
    results = []
    for name, where in (("local", "--jobs=1"), ("ray", f"--ray={cluster.address}")):
        (folder := tmp_path / name).mkdir()
        done = in_a_process(source, "out.jsonl", "--mode=score", where, cwd=folder)
        assert done.returncode == 0, done.stderr
        results.append((done.stdout, {path.name: path.read_bytes() for path in folder.iterdir()}))
    assert results[0] == results[1]
    assert {name: data.count(b"\n") for name, data in results[1][1].items()} == {
        "out.jsonl": 100,
        "out.jsonl.bad-rows": 4100,
    }


def test_a_failure_on_a_worker_is_named_and_writes_nothing(cluster, tmp_path):
    source = save(tmp_path / "in.jsonl", pairs(1))
    done = in_a_process(source, tmp_path / "out.jsonl", f"--ray={cluster.address}", f"--model={tmp_path}")
    assert done.returncode == 2
    assert "error: on the Ray cluster, the model in" in done.stderr
    assert list(tmp_path.iterdir()) == [source]


def test_an_address_with_no_cluster_is_refused(tmp_path):
    source = save(tmp_path / "in.jsonl", pairs(1))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = in_a_process(source, tmp_path / "out.jsonl", f"--ray=127.0.0.1:{deaf.getsockname()[1]}")
    assert done.returncode == 2
    assert "cannot join the Ray cluster" in done.stderr
    assert "refused" in done.stderr
