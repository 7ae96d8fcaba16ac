"""What the server takes, and the times by which a phone goes. docs/phones.md lists them."""

BODY_BYTES = 4096
CONNECTIONS = 128
IDLE_SECONDS = 15.0  # without a request, or without taking what is sent
PHONES = 32
STREAMS_PER_PHONE = 3

# Requests at once, and then each second.
FROM_A_PHONE = (120, 30)
FROM_AN_ADDRESS = (200, 40)  # for all that comes without a known credential
COST_OF_A_QUESTION = 15  # requests

HEARTBEAT_SECONDS = 0.5
SILENCE_SECONDS = 1.5  # after which a phone calls itself offline, and connects anew
DOUBLE_TAP_SECONDS = 0.35
