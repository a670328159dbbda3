from hypothesis import HealthCheck, settings

# Property tests draw the same examples every time, and a busy machine cannot fail them.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
