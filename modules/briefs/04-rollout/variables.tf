# Declare the inputs here.
