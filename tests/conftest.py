import os

from hypothesis import HealthCheck, settings

# FUZZ=3000 runs that many fresh examples in place of the 60 seeded ones.
settings.register_profile(
    "project",
    derandomize="FUZZ" not in os.environ,
    max_examples=int(os.environ.get("FUZZ", 60)),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("project")
