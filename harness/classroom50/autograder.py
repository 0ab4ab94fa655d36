"""Classroom 50's entry point: grades the current directory with the bundle's own kata."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

BUNDLE = Path(__file__).resolve().parent
KATA = BUNDLE / "kata"
# The instructor's further flags for `kata grade`, such as: --steps 1-5 --partial
FLAGS = BUNDLE / "grade-flags.txt"


def kata(*args: str) -> int:
    """Run a command in the bundle, so that no Go of the student's is ever built."""
    env = {**os.environ, "GOWORK": "off", "CHECKPOINT_DISABLE": "1"}
    command = ["go", "tool", "kata", *args]
    return subprocess.run(command, cwd=KATA, env=env, check=False).returncode


def vacate(path: Path) -> Path:
    """Remove whatever the student committed under the name of a result."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
    return path


def chosen_flags() -> list[str]:
    if not FLAGS.exists():
        return []
    return shlex.split(FLAGS.read_text(encoding="utf-8-sig"), comments=True)


def main() -> int:
    checkout = Path.cwd()
    result = vacate(checkout / "result.json")
    summary = vacate(checkout / "release-body.md")
    if shutil.which("go") is None:
        print('Go is missing. Set "go": "1.26" in the runtime block.', file=sys.stderr)
        return 2
    # The platform cannot set up an engine. This fetches one only where there is none.
    return kata("doctor", "--install") or kata(
        "grade",
        *chosen_flags(),
        "--one",
        "--format=classroom50",
        f"--output={result}",
        f"--summary={summary}",
        str(checkout),
    )


if __name__ == "__main__":
    sys.exit(main())
