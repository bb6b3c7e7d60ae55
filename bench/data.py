"""The twin of the model in data.js: it reads the log, and works out the same lists."""
import sys

import pandas

log = pandas.read_csv("log.csv")
came, left = (pandas.to_datetime(log[name], dayfirst=sys.argv[1] == "day first") for name in ("came", "left"))
times = (came - came.min()).dt.total_seconds() / 60
rates = came.dt.hour.value_counts()
talks = (left - came)[log["kind"] == "order"].dt.total_seconds() / 60
print(len(talks))
