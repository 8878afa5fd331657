"""A view goes in; deductions with reasons, exact odds and moves come out."""
