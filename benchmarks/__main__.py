"""Run every benchmark, or the named ones: `python -m benchmarks odds dealing`."""

import pkgutil
import sys
from importlib import import_module

import benchmarks
from benchmarks.report import machine


def main() -> None:
    modules = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    known = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]
    chosen = sys.argv[1:] or known
    if unknown := [name for name in chosen if name not in known]:
        sys.exit(f"No benchmark is called {unknown[0]}. There are: {', '.join(known)}.")
    print(machine())
    for name in chosen:
        print(f"\n## {name}\n", flush=True)
        import_module(f"benchmarks.bench_{name}").main()


if __name__ == "__main__":
    main()
