"""The odds of an expedition.

They assume that the marching order stays, and that a Resource is spent exactly when a point would kill.
"""
