"""Helpers that know nothing of campaigns: form fields, paging, transactions and text."""
