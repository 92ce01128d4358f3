"""A small MCP server with faults to order. Run as a script, it speaks over stdio.

It is written without the SDK, so that it starts at once and can break the protocol.
"""

import json
import os
import sys
import time
from pathlib import Path

PAGE = 50


def tool(name, description="", read_only=False, **properties):
    schema = {"type": "object", "properties": properties}
    listed = {"name": name, "description": description, "inputSchema": schema}
    return listed | {"annotations": {"readOnlyHint": read_only}}


TOOLS = [
    tool("echo", "Repeat the arguments.", True, text={"type": "string"}, times={"type": "integer"}),
    *map(tool, ["die", "hang", "refuse", "pid", "environment", "flood", "picture"]),
]


def answer(request, folder):
    """Requests are noted in `folder`, where a `tools.json` replaces the tools."""
    with (folder / "requests.jsonl").open("a") as log:
        print(json.dumps(request), file=log)
    parameters = request.get("params", {})
    match request["method"]:
        case "initialize":
            info = {"name": "faulty", "version": "1"}
            version = parameters["protocolVersion"]
            result = {"protocolVersion": version, "capabilities": {"tools": {}}, "serverInfo": info}
        case "tools/list":
            file, start = folder / "tools.json", int(parameters.get("cursor", 0))
            tools = json.loads(file.read_text()) if file.exists() else TOOLS
            result = {"tools": tools[start : start + PAGE]}
            if start + PAGE < len(tools) or "endless" in sys.argv:
                result["nextCursor"] = str(start + PAGE)
        case "tools/call" if parameters["name"] != "refuse":
            result = {"content": [_call(parameters["name"], parameters.get("arguments"))]}
        case _:
            return {"error": {"code": -32601, "message": "Not today"}}
    return {"result": result}


def _call(name, arguments):
    if name == "die":
        os._exit(1)
    if name == "hang":
        sys.stdin.read()
    if name == "picture":
        return {"type": "image", "data": "AAAA", "mimeType": "image/png"}
    facts = {"pid": os.getpid(), "environment": dict(os.environ), "flood": "x" * 2_000_000}
    return {"type": "text", "text": json.dumps(facts.get(name, arguments))}


def main(folder, *faults):
    with (folder / "starts").open("a") as starts:
        print(os.getpid(), file=starts)
    if "noisy" in faults:
        print(f"Welcome! The key is {os.environ.get('API_KEY')}", flush=True)
        print("e" * 256 * 1024, file=sys.stderr, flush=True)
    if "crash" in faults:
        sys.exit(f"Error: {os.environ.get('API_KEY')} was not accepted")
    if "stuck" in faults:
        time.sleep(600)
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            reply = {"jsonrpc": "2.0", "id": request["id"], **answer(request, folder)}
            print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
