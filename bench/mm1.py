"""python mm1.py FORM CUSTOMERS: the models of mm1.js in SimPy, which keeps only a running sum."""

import random
import sys
import time

import simpy

form, count = sys.argv[1], int(sys.argv[2])
start = time.perf_counter()
random.seed(1)
env = simpy.Environment()
desk = simpy.Resource(env, capacity=1)
queue = simpy.Store(env)
total = 0.0


def customer():
    global total
    arrived = env.now
    with desk.request() as request:
        yield request
        yield env.timeout(random.expovariate(1.0))
    total += env.now - arrived


def source():
    for _ in range(count):
        yield env.timeout(random.expovariate(0.9))
        if form == "customers":
            env.process(customer())
        else:
            yield queue.put(env.now)


def server():
    global total
    while True:
        arrived = yield queue.get()
        yield env.timeout(random.expovariate(1.0))
        total += env.now - arrived


env.process(source())
if form == "store":
    env.process(server())
env.run()
print(time.perf_counter() - start, total / count)
