"""`Reasoner`, the public face. Each method is one command of the command line."""

from reasoner.engine.changing import Changing
from reasoner.engine.deferring import Deferring
from reasoner.engine.looking import Looking
from reasoner.engine.overseeing import Overseeing


class Reasoner(Deferring, Changing, Overseeing, Looking):
    """A bank, opened by one person. Use it from one thread."""
