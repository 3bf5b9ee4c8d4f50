"""Does one task of bench/suites/interfaces.ts as a user's script would: `ways.py TASK ARGUMENTS_AS_JSON`."""

import json
import sys

import equilibrist


def goods(profile, seed):
    """As in bench/simulators/goods.mjs."""
    prices = {good: 8 + seed % 1000 / 500 - sum(own[good] for own in profile) for good in profile[0]}
    return [sum(own[good] * price for good, price in prices.items()) for own in profile]


def places(profile, seed):
    """As in bench/simulators/places.mjs."""
    forms = [int(name[1:]) % 20 + (seed >> 6 * seat) % 64 + seat / 4 for seat, name in enumerate(profile)]
    return [sum(other < form for other in forms) / (len(forms) - 1) for form in forms]


def job(file, settings):
    return equilibrist.load(file).run(**settings).answer


def solve(function, game, settings):
    return equilibrist.solve(globals()[function], **game, **settings, progress=False, fresh=True).answer


def query(file, options, name, fields):
    return getattr(equilibrist.load(file, **options), name)(**fields)


globals()[sys.argv[1]](*json.loads(sys.argv[2]))
