"""Small ports for the operating system, with an adapter for each platform behind them."""
