from .analysis.judgement import Judgement as Judgement
from .analysis.mine_odds import mine_odds as mine_odds
from .analysis.referee import judge as judge
from .analysis.verdict import Analysis as Analysis
from .analysis.verdict import analyze as analyze
from .autoplay import Solution as Solution
from .benching import bench as bench
from .benching.bot import BotError as BotError
from .boards import Board as Board
from .boards import NoBoardError as NoBoardError  # type: ignore[attr-defined]
from .boards import generate as generate
from .boards.positions import generate_positions as generate_positions
from .guessing.guess import Candidate as Candidate
from .guessing.guess import Guess as Guess
from .reviewing import review as review
from .solving import solve as solve
from .tiers.step import Step as Step
