"""Exact grading of somebody's bot or validator."""

from noughts.audit.api import audit_bot, audit_validator
from noughts.audit.bot import BotAudit
from noughts.audit.guard import CodeError
from noughts.audit.validator import ValidatorAudit

__all__ = ["BotAudit", "CodeError", "ValidatorAudit", "audit_bot", "audit_validator"]
