"""One declaration for each operation gives both its route and its part of the document."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import msgspec
from aiohttp.typedefs import Handler

from bot.web.api.schema import Error
from bot.web.server.responses import API

JSON, EVENTS = "application/json", "text/event-stream"

JsonObject: TypeAlias = dict[str, Any]

_FROM_THE_GUARD = {
    401: "The key is missing, wrong or revoked",
    403: "The key is a Stream Deck's, or the request names a foreign Host or Origin",
    429: "Too many wrong keys are waiting for their answer",
}
_CHANNEL = {
    "name": "channel",
    "in": "path",
    "required": True,
    "description": "As `GET /channels` names it",
    "schema": {"type": "string"},
}


class Operation(NamedTuple):
    method: str
    path: str
    handler: Handler
    summary: str
    gives: Any
    takes: Any = None
    errors: Mapping[int, str] = {}
    headers: Mapping[str, str] = {}
    media_type: str = JSON


def document(operations: Sequence[Operation]) -> JsonObject:
    types = [Error, *(kind for each in operations for kind in (each.gives, each.takes) if kind)]
    schemas, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    paths: dict[str, JsonObject] = {}
    for each in operations:
        described = _described(each, dict(zip(types, schemas, strict=True)))
        paths.setdefault(each.path, {})[each.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "Sixshot", "version": "1"},
        "servers": [{"url": API}],
        "security": [{"key": []}],
        "paths": paths,
        "components": {
            "schemas": {name: _as_sent(schema) for name, schema in components.items()},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(operation: Operation, schemas: Mapping[Any, JsonObject]) -> JsonObject:
    def content(kind: Any, media_type: str = JSON) -> JsonObject:
        schema = _message_of(schemas[kind]) if media_type == EVENTS else schemas[kind]
        return {"content": {media_type: {"schema": schema}}}

    errors = _FROM_THE_GUARD | dict(operation.errors)
    parameters: list[JsonObject] = [
        {"name": name, "in": "header", "description": about, "schema": {"type": "string"}}
        for name, about in operation.headers.items()
    ]
    if "{channel}" in operation.path:
        parameters.insert(0, _CHANNEL)
        errors.setdefault(404, "There is no such channel")
    described = {
        "operationId": operation.handler.__name__.removeprefix("_"),
        "summary": operation.summary,
        "parameters": parameters,
        "responses": {
            "200": {"description": "OK", **content(operation.gives, operation.media_type)},
            **{str(n): {"description": errors[n], **content(Error)} for n in sorted(errors)},
        },
    }
    if operation.takes:
        described["requestBody"] = {"required": True, **content(operation.takes)}
    return described


def _message_of(data: JsonObject) -> JsonObject:
    """One server-sent event."""
    text = {"type": "string", "contentMediaType": JSON, "contentSchema": data}
    properties = {"id": {"type": "string"}, "data": text}
    return {"type": "object", "properties": properties, "required": [*properties]}


def _as_sent(schema: JsonObject) -> JsonObject:
    """msgspec describes what it would read. A field with a default is always written."""
    for name, field in schema["properties"].items():
        if "default" in field:
            del field["default"]
            schema["required"].append(name)
    return schema
