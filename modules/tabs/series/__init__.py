"""The examples' data. README.md beside this file gives their origins."""

from pathlib import Path


def _last_column(name: str) -> list[str]:
    rows = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()[1:]
    return [row.rpartition(",")[2] for row in rows]


GDP_GROWTH = _last_column("us_gdp_growth_1959_2009.csv")
MICHELSON = _last_column("michelson.csv")
NILE = _last_column("nile.csv")
SUNSPOTS = _last_column("sunspots.csv")

GDP_SOURCE = "US Bureau of Economic Analysis, by way of statsmodels."
MICHELSON_SOURCE = "A. A. Michelson (1879), as tabulated by Stigler (1977)."
