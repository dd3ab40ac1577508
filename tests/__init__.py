# Not in the factories, so that a script can drive a browser without setting Django up.
PASSWORD = "a long way from home"
