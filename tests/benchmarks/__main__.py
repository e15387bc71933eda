"""Runs the benchmark. Its last line is the three ratios as JSON."""

import json
import shutil
from argparse import ArgumentParser
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from . import crowd, growth, history, latency, report, storage
from .fights import played_live
from .report import compared, grown
from .servers import keep_quiet

MS = 1000


def main():
    parser = ArgumentParser(prog="tests/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="measure only the three ratios")
    quick = parser.parse_args().quick
    keep_quiet()
    report.machine()
    # Not in the system's temporary folder, which may be in memory, where a sync costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parent) as name:
        folder = Path(name)
        fights = played_live(folder, 5 if quick else 10)
        ratios = against_baselines(folder, fights, turns=5 if quick else 15)
        if not quick:
            many_fights(folder)
            large_fights(folder)
            long_pasts(folder, fights)
    print(f"\n{json.dumps(ratios)}")


def against_baselines(folder, fights, turns):
    appends, replays = storage.measure(folder, fights, turns)
    timings = latency.measure(folder, turns)

    def milliseconds(*kinds):
        chosen = [pair for kind, *pair in timings if kind in kinds]
        return [median(side) * MS for side in zip(*chosen, strict=True)]

    pairs = {
        "replay": (replays["critlog"], replays["application"]),
        "append": (appends["critlog"], appends["application"]),
        "latency": milliseconds("act", "witness"),
    }
    rows = [
        compared("`replay`, events/s", *pairs["replay"], "at least 2"),
        compared("against the recorder alone", replays["critlog"], replays["recorder"], ""),
        compared("`append`, commands/s", *pairs["append"], "at least 1.5"),
        compared("against the recorder alone", appends["critlog"], appends["recorder"], ""),
        compared("`latency`, ms", *pairs["latency"], "at most 5"),
        compared("of answers to prompts", *milliseconds("act"), ""),
        compared("of witnesses' nonces", *milliseconds("witness"), ""),
    ]
    report.table(["Measure", "critlog", "Baseline", "Ratio", "Aim"], rows)
    return {key: round(ours / theirs, 2) for key, (ours, theirs) in pairs.items()}


def many_fights(folder):
    seconds, memory = crowd.measure(folder)
    rows = [
        ["The server's peak memory, MB", memory / 1e6],
        ["Median latency, ms", median(seconds) * MS],
        [f"p99 latency of {len(seconds):,} messages, ms", quantiles(seconds, n=100)[-1] * MS],
    ]
    report.table([f"{crowd.FIGHTS} live fights of 6 seats", "Figure"], rows)


def large_fights(folder):
    few, many = (growth.times_the_combatants(folder, times) for times in (1, 10))
    rows = [grown(job, *costs) for job, costs in growth.compare(few, many).items()]
    rows.append(grown("Play live, µs", *growth.live(folder, (1, 10))))
    report.table(["Per event", "13 combatants", "130", "Ratio"], rows)


def long_pasts(folder, fights):
    short, long = (growth.lasting(folder, rounds) for rounds in (20, 200))
    rows = [grown(job, *costs) for job, costs in growth.compare(short, long).items()]
    report.table(["Per event", f"{short.events:,} events", f"{long.events:,}", "Ratio"], rows)
    timings = {"Undo in round 20, and in round 200": history.undo(short, long)}
    if shutil.which("node"):
        timings["Scrub near the start of 200 rounds, and near the end"] = history.scrub(long)
    else:
        print("\nScrubbing is not measured without Node. tests/run installs it.")
    opening = f"Open a campaign of one fight, and of {history.MANY_EVENTS:,} events"
    timings[opening] = history.open_campaign(folder, fights)
    rows = [grown(job, early * MS, late * MS) for job, (early, late) in timings.items()]
    report.table(["Milliseconds", "Short past", "Long past", "Ratio"], rows)


if __name__ == "__main__":
    main()
