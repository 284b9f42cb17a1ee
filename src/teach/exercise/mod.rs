//! Making exercises to order.
