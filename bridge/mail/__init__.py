"""A game by mail: its logs put in order, and checked against one another. Needs no rules."""

from bridge.mail.findings import Finding, Leg
from bridge.mail.legs import earlier_logs
from bridge.mail.surveying import Survey, survey

__all__ = ["Finding", "Leg", "Survey", "earlier_logs", "survey"]
