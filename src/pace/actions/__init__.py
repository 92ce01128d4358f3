"""Tool declarations, approval and execution."""
