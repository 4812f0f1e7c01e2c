"""The base of every record that passes between the parts of the harness."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """An immutable record. Its validator is built at first use, to keep start-up short."""

    model_config = ConfigDict(frozen=True, defer_build=True)
