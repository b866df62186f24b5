"""The packaged program's size, and its time against the installed package's: python -m benchmarks.program"""

from pathlib import Path

from benchmarks.timing import best_of, ours

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "dist" / "vassal-bridge"


def main() -> None:
    size = sum(path.lstat().st_size for path in FOLDER.rglob("*") if not path.is_dir())
    print(f"The program's folder holds {size / 1e6:.0f} MB (limit 80)")
    for log in (ROOT / "fixtures" / "abb" / "engage.vlog", ROOT / "fixtures" / "toi" / "combined.vlog"):
        costs = best_of(15, {"program": [FOLDER / "vassal-bridge", "resolve", log], "package": ours("resolve", log)})
        ratio = costs["program"].seconds / costs["package"].seconds
        print(f"{log.parent.name}: resolve takes {ratio:.2f} times as long as in the package (limit 1.5)")


if __name__ == "__main__":
    main()
