"""`Reasoner`, the public face. Each method is one command of the command line."""

from reasoner.engine.asking import Asking
from reasoner.engine.changing import Changing
from reasoner.engine.looking import Looking
from reasoner.engine.overseeing import Overseeing


class Reasoner(Asking, Changing, Overseeing, Looking):
    """A bank, opened by one person. Use it from one thread."""
