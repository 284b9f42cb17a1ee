//! Searching a row for its cheapest columns at given prices.
