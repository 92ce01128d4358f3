"""Prints the text of Mousepad's tabs and of Galculator's display, as xa11y reads them."""

import xa11y


def texts(element):
    if element.role == "text_area":
        yield element.value or ""
    elif element.role != "menu_bar":
        for child in element.children():
            yield from texts(child)


if __name__ == "__main__":
    apps = [app for app in xa11y.App.list() if app.name in ("mousepad", "galculator")]
    print(*(text for app in apps for each in app.children() for text in texts(each)), sep="\n")
