"""What recording costs beyond rendering and encoding, and how its memory grows.

    python benchmarks/recording.py [--task inquiry] [--episodes 3] [--size 256]

Each count of episodes is recorded in a fresh process on one thread. The time is all of `askway.record`, from making
the town to writing the report.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from tempfile import TemporaryDirectory


def measure(task, episodes, size_px):
    import askway
    from askway.formats.solo import _writer
    from askway.recording import _recorder
    from askway.render.cpu import CpuRenderer

    spent = {"rendering": 0.0, "encoding": 0.0}

    def timed(function, kind, counts=lambda *arguments: True):
        def call(*arguments):
            began, result = time.process_time(), function(*arguments)
            spent[kind] += (time.process_time() - began) * counts(*arguments)
            return result

        return call

    # Only the views that are stored count, not those drawn for the agent or the report.
    CpuRenderer.render = timed(CpuRenderer.render, "rendering", lambda _, cameras, outputs: "normals" in outputs)
    for module, name in ((_writer, "png_bytes"), (_writer, "exr_bytes"), (_recorder, "png_bytes")):
        setattr(module, name, timed(getattr(module, name), "encoding"))
    with TemporaryDirectory() as folder:
        began = time.process_time()
        recorded = askway.record(task, out=folder, limit=episodes, size_px=size_px)
        spent["whole"] = time.process_time() - began
        steps = sum(len(each.steps) for each in askway.open_recordings(folder))
        size_mb = sum(each.stat().st_size for each in recorded.folder.rglob("*") if each.is_file()) / 1e6
    return spent | {
        "steps": steps,
        "disk_mb": size_mb,
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", default="inquiry")
    parser.add_argument("--episodes", type=int, default=3)
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--once", action="store_true", help="measure in this process, and print JSON")
    options = parser.parse_args()
    if options.once:
        print(json.dumps(measure(options.task, options.episodes, options.size)))
        return
    for count in (options.episodes, 10 * options.episodes):
        command = [
            sys.executable,
            __file__,
            "--once",
            f"--task={options.task}",
            f"--episodes={count}",
            f"--size={options.size}",
        ]
        found = json.loads(subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "1"}))
        whole, rendering, encoding = found["whole"], found["rendering"], found["encoding"]
        print(
            f"{count} episodes, {found['steps']} steps, {found['disk_mb']:.0f} MB on disk: {whole:.1f} s in all, "
            f"{rendering:.1f} s rendering and {encoding:.1f} s encoding, so {whole / (rendering + encoding):.2f} "
            f"times. Peak memory {found['peak_mb']:.0f} MB."
        )


if __name__ == "__main__":
    main()
