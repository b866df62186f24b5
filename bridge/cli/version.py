from importlib.metadata import version

from bridge.cli.arguments import Options


def run(options: Options) -> int:
    print("vassal-bridge", version("vassal-bridge"))
    return 0
