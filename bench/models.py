"""python models.py NAME SIZE [PROCESSES]: the models of models.js in SimPy. They keep only the figure that they print."""

import math
import multiprocessing
import random
import sys
import time

import simpy


def source(env, size, rate, arrive):
    for _ in range(size):
        yield env.timeout(random.expovariate(rate))
        env.process(arrive())


def spawn(env, size):
    desk = simpy.Resource(env)
    total = 0.0

    def customer():
        nonlocal total
        arrived = env.now
        with desk.request() as request:
            yield request
            yield env.timeout(random.expovariate(1.0))
        total += env.now - arrived

    env.process(source(env, size, 0.9, customer))
    env.run()
    return total / size


def store(env, size):
    queue = simpy.Store(env)
    total = 0.0

    def fill():
        for _ in range(size):
            yield env.timeout(random.expovariate(0.9))
            yield queue.put(env.now)

    def server():
        nonlocal total
        while True:
            arrived = yield queue.get()
            yield env.timeout(random.expovariate(1.0))
            total += env.now - arrived

    env.process(fill())
    env.process(server())
    env.run()
    return total / size


def callers(env, size):
    agents = simpy.Resource(env, 200)
    lost = 0

    def caller():
        nonlocal lost
        with agents.request() as request:
            if request in (yield request | env.timeout(random.expovariate(0.5))):
                yield env.timeout(random.expovariate(1.0))
            else:
                lost += 1

    env.process(source(env, size, 205, caller))
    env.run()
    return lost / size


def network(env, size):
    stations = [simpy.Resource(env) for _ in range(200)]
    total = 0.0

    def visit(station):
        with station.request() as request:
            yield request
            yield env.timeout(random.expovariate(1.0))

    def job():
        nonlocal total
        arrived = env.now
        for _ in range(6):
            yield from visit(random.choice(stations))
        total += env.now - arrived

    env.process(source(env, size, 0.8 * 200 / 6, job))
    env.run()
    return total / size


def work(env, resource, left, priority):
    """Holds the resource for a time, and goes on with what is left if it is evicted."""
    while left > 0:
        with resource.request(priority=priority) as request:
            yield request
            began = env.now
            try:
                yield env.timeout(left)
                left = 0
            except simpy.Interrupt:
                left -= env.now - began


def preemption(env, size):
    servers = simpy.PreemptiveResource(env, 5)
    total = 0.0

    def job(priority):
        nonlocal total
        arrived = env.now
        yield from work(env, servers, random.expovariate(1.0), priority)
        total += env.now - arrived

    for priority in (0, 1):
        env.process(source(env, size // 2, 2, lambda priority=priority: job(priority)))
    env.run()
    return total / size


def lognormal(mean, variance):
    spread = math.log(1 + variance / mean**2)
    mu, sigma = math.log(mean) - spread / 2, math.sqrt(spread)
    return lambda: random.lognormvariate(mu, sigma)


ARRIVALS_AN_HOUR = [2.37, 2.8, 8.83, 10.43, 14.8, 26.27, 31.4, 18.07, 16.47, 12.03, 11.6, 28.87, 18.03, 11.5, 5.3, 4.07, 2.2, 2.1]


def treatment_day(seed):
    random.seed(seed)
    env = simpy.Environment()
    triage = (simpy.Resource(env), lambda: random.expovariate(1 / 3))
    registration = (simpy.Resource(env), lognormal(5, 2))
    examination = (simpy.Resource(env, 3), lambda: max(0.5, random.gauss(16, math.sqrt(3))))
    treatment = (simpy.Resource(env), lognormal(13.3, 2))
    stabilisation = (simpy.Resource(env, 2), lambda: random.expovariate(1 / 90))
    trauma_treatment = (simpy.Resource(env), lognormal(30, 4))
    left = 0

    def patient():
        nonlocal left
        if random.random() < 0.12:
            route = [triage, stabilisation, trauma_treatment]
        else:
            route = [triage, registration, examination] + ([treatment] if random.random() < 0.6 else [])
        for place, duration in route:
            with place.request() as request:
                yield request
                yield env.timeout(duration())
        left += 1

    def arrive():
        peak, due = max(ARRIVALS_AN_HOUR), 0.0
        while True:
            due += random.expovariate(peak / 60)
            if random.random() * peak < ARRIVALS_AN_HOUR[int(due // 60) % 18]:
                yield env.timeout(due - env.now)
                env.process(patient())

    env.process(arrive())
    env.run(1140)
    return left


def treatment(_, size):
    if len(sys.argv) < 4:
        return sum(map(treatment_day, range(size))) / size
    with multiprocessing.Pool(int(sys.argv[3])) as pool:
        return sum(pool.map(treatment_day, range(size))) / size


def factory(env, days):
    press = simpy.PreemptiveResource(env)
    # The oven takes six parts at one instant, which a Store cannot do.
    rack = simpy.Container(env, 8)
    repair = lognormal(25, 100)
    made = 0

    def pressing():
        part = 0
        while True:
            if part % 20 == 0:
                yield from work(env, press, 12, 1)
            yield from work(env, press, 2 + 4 * random.betavariate(2, 4), 1)
            yield rack.put(1)
            part += 1

    def breakdowns():
        while True:
            yield env.timeout(random.expovariate(1 / 240))
            with press.request(priority=0) as request:
                yield request
                yield env.timeout(repair())

    def oven():
        nonlocal made
        while True:
            yield rack.get(6)
            yield env.timeout(random.triangular(18, 32, 22))
            made += 6

    for process in (pressing, breakdowns, oven):
        env.process(process())
    env.run(days * 1440)
    return made / days


def centre(env, size):
    """The twin of the centre in pool-models.js. A free specialist is chosen before an agent with two skills."""
    agents = simpy.FilterStore(env)
    for skill in range(5):
        agents.items += [(skill,)] * 6 + [(skill, (skill + 1) % 5)] * 4
    lost = 0

    def caller():
        nonlocal lost
        skill = random.randrange(5)
        specialist = (skill,)
        wanted = (lambda agent: agent == specialist) if specialist in agents.items else (lambda agent: skill in agent)
        with agents.get(wanted) as request:
            yield request | env.timeout(random.expovariate(1 / 2))
            if not request.triggered:
                lost += 1
                return
        yield env.timeout(random.expovariate(1))
        agents.put(request.value)

    env.process(source(env, size, 50, caller))
    env.run()
    return lost / size


if __name__ == "__main__":
    start = time.perf_counter()
    random.seed(1)
    figure = globals()[sys.argv[1]](simpy.Environment(), int(sys.argv[2]))
    print(time.perf_counter() - start, figure)
