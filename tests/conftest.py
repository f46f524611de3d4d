import os

from hypothesis import HealthCheck, settings

from processor.cli.main import collect_seldom

collect_seldom()

# No test may reach a real mailbox.
for name in ("CHANCERY_IMAP_URL", "CHANCERY_SMTP_URL"):
    os.environ.pop(name, None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
