"""The shape of each answer. OpenAPI describes them, and the page's types are generated from that.

A route declares its own as `Json[Shape]`. The tests check every answer that they get against it.
"""

from adjudge.web.answers.battles import (
    AreaOdds,
    Kit,
    ListedBattle,
    LogLine,
    NextBattleTrial,
    Printout,
    RosterRow,
    Seat,
    Seats,
    Snapshot,
    Story,
    ValueForms,
    Values,
)
from adjudge.web.answers.lab import Job, Swept, Tunable
from adjudge.web.answers.library import (
    ImportedPiece,
    MasterLink,
    Restored,
    Scenario,
    ScenarioCard,
    ScenarioPreview,
    Server,
    Uploaded,
)
from adjudge.web.answers.rulings import (
    ChartedOdds,
    ExactOdds,
    GameForms,
    GameOutline,
    House,
    Nothing,
    OwnRuleForm,
    OwnRules,
    RolledDice,
    SeededRuling,
    TidyDocument,
)
from adjudge.web.answers.views import CloseUp, Hint, HowToPlay, Offer, OffersAtPiece, View

__all__ = [
    "AreaOdds", "ChartedOdds", "CloseUp", "ExactOdds", "GameForms", "GameOutline", "Hint", "House",
    "HowToPlay", "ImportedPiece", "Job",
    "Kit", "ListedBattle", "LogLine", "MasterLink", "NextBattleTrial", "Nothing", "Offer", "OffersAtPiece",
    "OwnRuleForm", "OwnRules", "Printout", "Restored", "RolledDice", "RosterRow", "Scenario", "ScenarioCard",
    "ScenarioPreview", "Seat", "Seats", "SeededRuling", "Server", "Snapshot", "Story", "Swept",
    "TidyDocument", "Tunable", "Uploaded", "ValueForms", "Values", "View",
]  # fmt: skip
