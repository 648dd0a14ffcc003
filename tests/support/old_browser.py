"""Qt 6.4's Chromium 102, which is one older than that of OBS 28 to 30.

It is a program, as Qt needs a main thread. It reads a list of visits as JSON, each with an
`address`, a `size`, a script to run `before` the page's own, and an expression to `ask` once it
has loaded. It prints each answer, with the errors on that page's console.
"""

import json
import os
import sys

from PySide6.QtCore import QEventLoop
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineScript
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

ANSWER = "answer: "


def visit(address, size, before, ask):
    loop, result = QEventLoop(), {"errors": []}

    class Page(QWebEnginePage):
        def javaScriptConsoleMessage(self, level, text, line, source):  # noqa: N802 (Qt's name)
            if text.startswith(ANSWER):
                result["answer"] = json.loads(text.removeprefix(ANSWER))
                loop.quit()
            elif level == self.JavaScriptConsoleMessageLevel.ErrorMessageLevel:
                result["errors"].append(f"{source}:{line}: {text}")

    view = QWebEngineView()
    page, script = Page(view), QWebEngineScript()
    script.setSourceCode(before)
    script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
    script.setWorldId(0)
    page.scripts().insert(script)
    tell = f"""(async () => {ask})()
        .catch((error) => (console.error(error.stack), null))
        .then((answer) => console.log("{ANSWER}" + JSON.stringify(answer)))"""
    page.loadFinished.connect(lambda _: page.runJavaScript(tell, 0))
    view.setPage(page)
    view.resize(*size)
    view.show()
    page.load(address)
    loop.exec()
    result["engine"] = page.profile().httpUserAgent()
    view.close()
    return result


if __name__ == "__main__":
    os.environ |= {
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        # As Playwright runs its own: the sandbox refuses root, which CI may be.
        "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu --no-sandbox --force-prefers-reduced-motion",
    }

    application = QApplication(["old_browser"])
    print(json.dumps([visit(**each) for each in json.load(sys.stdin)]), flush=True)
