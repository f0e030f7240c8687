.. _From_A.Part:

Included
--------

Text.
