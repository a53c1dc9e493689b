"""The game: boards, rules and file formats. `__init__.pyi` lists its public API; see docs/api.md."""

import lazy_loader

# Each name is imported when it is first used, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
