"""Checking request bodies against Discord's own description of its API."""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator

OPENAPI = Path(__file__).parents[3] / "shared" / "samples" / "discord-openapi.json"


@cache
def _routes():
    """Each route that takes JSON, the most literal first."""
    api = json.loads(OPENAPI.read_bytes()) if OPENAPI.exists() else {"paths": {}}
    return [
        (
            method.upper(),
            re.sub(r"\{\w+\}", "[^/]+", path),
            content["schema"] | {"components": api["components"]},
        )
        for path in sorted(api["paths"], key=lambda path: path.count("{"))
        for method, operation in api["paths"][path].items()
        if "requestBody" in operation
        and (content := operation["requestBody"]["content"].get("application/json"))
    ]


def _with_text_ids(body):
    """discord.py sends some ids as numbers, which Discord takes though its schema does not."""
    if not isinstance(body, dict):
        return body
    body = dict(body)
    if "data" in body:
        body["data"] = _with_text_ids(body["data"])
    if "recipient_id" in body:
        body["recipient_id"] = str(body["recipient_id"])
    if body.get("attachments"):
        body["attachments"] = [each | {"id": str(each["id"])} for each in body["attachments"]]
    if users := (body.get("allowed_mentions") or {}).get("users"):
        body["allowed_mentions"] = body["allowed_mentions"] | {"users": list(map(str, users))}
    return body


@cache
def _validator(route):
    return Draft202012Validator(_routes()[route][2])


def _fault(route, text):
    error = next(_validator(route).iter_errors(json.loads(text)), None)
    return error and f"{error.instance_path}: {error.message[:500]}"


def schema_fault(request):
    """What is wrong with a request's body. None if nothing is, or the description is absent."""
    for route, (method, path, _) in enumerate(_routes()):
        if method == request.method and re.fullmatch(path, request.path):
            return _fault(route, json.dumps(_with_text_ids(request.json)))
    return None
