"""Check an agent, evaluate it, compare it with scout, draw an episode and export a submission."""

from my_agent import Tracker

import askway

print("It keeps the rules:", askway.check_agent(Tracker, task="r2r").passed)

mine = askway.run("r2r", agent=Tracker, settings={"moves": 4}, limit=20, out="runs/tracker")
scout = askway.run("r2r", limit=20, out="runs/scout")
print(f"Success: {mine.metrics['sr']:.0%}, and scout's {scout.metrics['sr']:.0%}. The report is {mine.report}")

gap = askway.compare("runs/tracker", "runs/scout")
low, high = gap.intervals["spl"]
print(f"Scout leads by {gap.differences['spl']:.2f} SPL (95% interval: {low:.2f} to {high:.2f})")

print("A figure:", askway.render_map("runs/tracker", to="figure.svg"))
print("A submission:", askway.export("runs/tracker", to="submission.json"))
