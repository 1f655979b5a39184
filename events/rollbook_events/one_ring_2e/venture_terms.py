"""The words of councils, endeavours, journeys, the Eye and solo play."""

from typing import Literal

from rollbook_events import Terms

Request = Literal["reasonable", "bold", "outrageous"]
REQUESTS = Terms[Request](
    "request", {"reasonable": ["razonable"], "bold": ["audaz"], "outrageous": ["descabellada"]}
)

Attitude = Literal["reluctant", "open", "friendly"]
ATTITUDES = Terms[Attitude](
    "attitude", {"reluctant": ["reacia"], "open": ["abierta"], "friendly": ["amistosa"]}
)

Time = Literal["short", "enough", "plentiful"]
TIMES = Terms[Time](
    "time", {"short": ["escaso"], "enough": ["suficiente"], "plentiful": ["de sobra"]}
)

Risk = Literal["standard", "hazardous", "foolish"]
RISKS = Terms[Risk](
    "risk", {"standard": ["normal"], "hazardous": ["peligroso"], "foolish": ["temerario"]}
)

Ending = Literal["won", "lost", "disaster", "dropped"]

Target = Literal["scout", "lookout", "hunter"]
Role = Literal["guide", Target]
ROLES = Terms[Role](
    "role",
    {
        "guide": ["guía"],
        "hunter": ["cazador", "cazadora"],
        "lookout": ["look-out", "vigía"],
        "scout": ["explorador", "exploradora"],
    },
)

Terrain = Literal["open", "hard", "road"]
TERRAINS = Terms[Terrain]("terrain", {"open": ["abierto"], "hard": ["difícil"], "road": ["camino"]})

Region = Literal["border", "wild", "dark"]
REGIONS = Terms[Region](
    "region", {"border": ["fronteriza"], "wild": ["salvaje"], "dark": ["oscura"]}
)

Transport = Literal["foot", "horse"]
TRANSPORTS = Terms[Transport]("by", {"foot": ["a pie", "pie"], "horse": ["a caballo", "caballo"]})

JourneyEvent = Literal[
    "terrible_misfortune",
    "despair",
    "ill_choices",
    "mishap",
    "short_cut",
    "chance_meeting",
    "joyful_sight",
]

Hunt = Literal["protected", "discreet", "renowned", "sought"]
HUNTS = Terms[Hunt](
    "hunt",
    {
        "protected": ["con protección"],
        "discreet": ["con discreción"],
        "renowned": ["con renombre"],
        "sought": ["en busca y captura"],
    },
)

Likelihood = Literal["certain", "likely", "middling", "doubtful", "unthinkable"]
LIKELIHOODS = Terms[Likelihood](
    "likelihood",
    {
        "certain": ["seguro"],
        "likely": ["probable"],
        "middling": ["incierto"],
        "doubtful": ["dudoso"],
        "unthinkable": ["impensable"],
    },
)
