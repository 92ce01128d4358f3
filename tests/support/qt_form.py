"""A Qt app for tests to look at: `python qt_form.py light|dark [endless]`."""

import sys

from PySide6 import QtWidgets as Qt
from PySide6.QtCore import QAbstractTableModel
from PySide6.QtCore import Qt as Options
from PySide6.QtGui import QColor, QPalette

MENUS = {
    "&File": ("New account", "Open...", "Save", "Export as PDF", "Quit"),
    "&Edit": ("Undo", "Redo", "Cut", "Copy", "Paste"),
    "&View": ("Zoom in", "Zoom out", "Full screen"),
    "&Help": ("Manual", "About"),
}
FIELDS = {
    "Company": "Example Stationery",
    "Email": "orders@example.com",
    "Phone": "+1 202 555 0178",
}
INVOICES = (
    ("Budget review", "12 January 2027", "$1,250.00"),
    ("Office chairs", "3 February 2027", "$840.50"),
    ("Printer paper", "21 February 2027", "$39.99"),
    ("Team lunch", "9 March 2027", "$212.00"),
)


def account_tab():
    tab = Qt.QWidget()
    form = Qt.QFormLayout(tab)
    for label, text in FIELDS.items():
        form.addRow(label, Qt.QLineEdit(text))
    form.addRow("Password", Qt.QLineEdit("hunter2-secret", echoMode=Qt.QLineEdit.Password))
    plan = Qt.QComboBox()
    plan.addItems(["Monthly", "Yearly"])
    form.addRow("Billing", plan)
    form.addRow("Seats", Qt.QSpinBox(value=12))
    form.addRow("Alert volume", Qt.QSlider(Options.Horizontal, value=40))
    form.addRow(Qt.QCheckBox("Send me reminders", checked=True))
    form.addRow(Qt.QCheckBox("Share usage reports"))
    form.addRow(invoice_table())
    return tab


def invoice_table():
    table = Qt.QTableWidget(len(INVOICES), 3)
    table.setHorizontalHeaderLabels(["Invoice", "Due", "Amount"])
    table.horizontalHeader().setSectionResizeMode(Qt.QHeaderView.Stretch)
    for row, cells in enumerate(INVOICES):
        for column, text in enumerate(cells):
            table.setItem(row, column, Qt.QTableWidgetItem(text))
    return table


def history_tab():
    """More rows than fit, so most are scrolled away."""
    orders = Qt.QListWidget()
    orders.addItems([f"Order {number}" for number in range(1001, 1301)])
    return orders


class Endless(QAbstractTableModel):
    """As many cells as a spreadsheet claims."""

    def rowCount(self, _=None):  # noqa: N802
        return 2**15

    columnCount = rowCount  # noqa: N815

    def data(self, index, role):
        return index.row() if role == Options.DisplayRole else None


def main_window():
    window = Qt.QMainWindow(windowTitle="Account settings")
    for title, items in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for item in items:
            menu.addAction(item)
    tabs = Qt.QTabWidget()
    tabs.addTab(account_tab(), "Account")
    tabs.addTab(history_tab(), "History")
    tabs.addTab(Qt.QPlainTextEdit("Deliveries go to the side door."), "Notes")
    status = Qt.QLabel("All changes saved")
    window.statusBar().addWidget(status)
    buttons = Qt.QDialogButtonBox()
    buttons.addButton("Cancel", Qt.QDialogButtonBox.RejectRole)
    buttons.addButton("Apply", Qt.QDialogButtonBox.AcceptRole)
    buttons.accepted.connect(lambda: status.setText("Settings applied"))
    window.setCentralWidget(Qt.QWidget())
    column = Qt.QVBoxLayout(window.centralWidget())
    column.addWidget(tabs)
    column.addWidget(buttons)
    window.resize(760, 520)
    return window


if __name__ == "__main__":
    app = Qt.QApplication(["accounts"], applicationName="Accounts")
    app.setStyle("Fusion")
    if sys.argv[1] == "dark":
        app.setPalette(QPalette(QColor("#353535")))
    window = main_window()
    if "endless" in sys.argv:
        sheet = Qt.QTableView()
        sheet.setModel(Endless(sheet))
        window.centralWidget().layout().addWidget(sheet)
    window.show()
    app.exec()
