"""`POST /link` against the library: `python -m benchmarks.serve SHARED [THREADS]`.

Each side links the same generated threads of 50 comments once, with the stand-in bases, after
warming up on others. The CPU time of the server includes its workers, and leaves out the clients.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil

from benchmarks.comments import generated
from benchmarks.common import heading, row, stand_in_bases
from byname import Linker

WARM_UP = 16  # threads


def measure(
    name: str, link: Callable[[str], object], cpu: Callable[[], float], clients: int,
    bodies: Sequence[str],
) -> None:  # fmt: skip
    def timed(body: str) -> float:
        started = time.perf_counter()
        link(body)
        return 1000 * (time.perf_counter() - started)

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(link, bodies[:WARM_UP]))
        started, used = time.perf_counter(), cpu()
        times = list(pool.map(timed, bodies[WARM_UP:]))
    rate, cost = len(times) / (time.perf_counter() - started), 1000 * (cpu() - used) / len(times)
    median, tail = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    row([name, f"{median:.0f}", f"{tail:.0f}", f"{rate:.1f}", f"{cost:.1f}"])


def measure_server(name: str, clients: int, bodies: Sequence[str], options: list[str]) -> None:
    command = [sys.executable, "-m", "byname", "serve", "--port", "0", *options]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:

        def cpu() -> float:
            return sum(sum(p.cpu_times()[:2]) for p in [server, *server.children(recursive=True)])

        try:
            address = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                while "--workers=2" in options and client.get("/health").json()["workers"] < 2:
                    time.sleep(0.2)

                def link(body: str) -> None:
                    client.post("/link", content=body).raise_for_status()

                measure(name, link, cpu, clients, bodies)
        finally:
            server.terminate()


def main(shared: Path, threads: int) -> None:
    made = generated(shared, 50 * (WARM_UP + threads), per_thread=50)
    bodies, bases = [json.dumps(thread.to_dict()) for thread in made], stand_in_bases(shared)
    linker, options = Linker(bases), [f"--kb={path}" for path in bases]
    heading("", "Median ms", "95th percentile ms", "Threads a second", "CPU ms a thread")
    measure("library", lambda body: linker.link(json.loads(body)), time.process_time, 1, bodies)
    measure_server("one client", 1, bodies, options)
    measure_server("eight clients, two workers", 8, bodies, [*options, "--workers=2"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int([*sys.argv[2:], 200][0]))
