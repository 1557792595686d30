"""What a game is built from. The built-in games use only this and `adjudge.geometry`."""

from adjudge.core import limits
from adjudge.core.battle.engine.areas import Blast, caught_in, strike_area
from adjudge.core.battle.engine.conditions import Condition, Passenger, Veteran, lay_condition, lift_condition
from adjudge.core.battle.model.actions import Action, Station, Turn, actions
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.findings import Finding, Showing
from adjudge.core.battle.model.game import Game
from adjudge.core.battle.model.orders import Order, Plan, Region, Risk, Shortcut
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.roles.bots import Style
from adjudge.core.battle.model.roles.carrying import own_station
from adjudge.core.battle.model.roles.refereeing import OpenResult
from adjudge.core.battle.model.scenario import Entrant, Goal, Listed, Scenario, Side
from adjudge.core.battle.model.scene import (
    Area,
    Armament,
    Card,
    Gauge,
    Line,
    Look,
    Pointer,
    Scene,
    Symbol,
    Track,
)
from adjudge.core.battle.model.state import Outcome, Piece, Reaction, State
from adjudge.core.dice.fields import Notation
from adjudge.core.dice.language.written import ExpressionText, check_uncut
from adjudge.core.dice.notation import notation
from adjudge.core.dice.odds import Certain, Plain
from adjudge.core.dice.pool import Pool
from adjudge.core.dice.sources import Dice, SeededDice
from adjudge.core.errors import BadInput, Problem, Refusal, Refused, Waivable
from adjudge.core.reading.documents import under
from adjudge.core.reading.forms import (
    Count,
    Form,
    Many,
    Modifier,
    Name,
    Number,
    Place,
    Positive,
    Text,
    Whole,
    Word,
    about,
    between,
    fill,
    named,
    typed_as,
)
from adjudge.core.reading.grids import read_list
from adjudge.core.reading.words import id_of, match, match_key, spoken, unknown
from adjudge.core.rules.citing import Cited
from adjudge.core.rules.importing import Imported, Source
from adjudge.core.rules.lines import percent
from adjudge.core.rules.own.embedded import Assignment, DiceFormula, Formula, Procedure, Vocabulary, after
from adjudge.core.rules.own.facts import Fact
from adjudge.core.rules.own.form import Expressions
from adjudge.core.rules.own.games import Interpreted
from adjudge.core.rules.ruling import Rule, Ruling
from adjudge.core.rules.system import System
from adjudge.core.rules.tables import Bands, Tables
from adjudge.core.rules.working import Working

__all__ = [
    "Action",
    "Area",
    "Armament",
    "Assignment",
    "BadInput",
    "Bands",
    "Blast",
    "Card",
    "Certain",
    "Cited",
    "Condition",
    "Count",
    "Dice",
    "DiceFormula",
    "Entrant",
    "ExpressionText",
    "Expressions",
    "Fact",
    "Finding",
    "Form",
    "Formula",
    "Game",
    "Gauge",
    "Goal",
    "Imported",
    "Interpreted",
    "Line",
    "Listed",
    "Look",
    "Many",
    "Modifier",
    "Name",
    "Notation",
    "Number",
    "OpenResult",
    "Order",
    "Outcome",
    "Passenger",
    "Piece",
    "Place",
    "Plain",
    "Plan",
    "Play",
    "Pointer",
    "Pool",
    "Positive",
    "Problem",
    "Procedure",
    "Reaction",
    "Refusal",
    "Refused",
    "Region",
    "Risk",
    "Rule",
    "Ruling",
    "Scenario",
    "Scene",
    "SeededDice",
    "Shortcut",
    "Showing",
    "Side",
    "Source",
    "State",
    "Station",
    "Style",
    "Symbol",
    "System",
    "Tables",
    "Text",
    "Track",
    "Turn",
    "Veteran",
    "Vocabulary",
    "Waivable",
    "Whole",
    "Word",
    "Working",
    "about",
    "actions",
    "after",
    "between",
    "caught_in",
    "check_uncut",
    "copied",
    "fill",
    "id_of",
    "lay_condition",
    "lift_condition",
    "limits",
    "match",
    "match_key",
    "named",
    "notation",
    "own_station",
    "percent",
    "read_list",
    "spoken",
    "strike_area",
    "typed_as",
    "under",
    "unknown",
]  # fmt: skip
