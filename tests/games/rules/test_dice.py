import hashlib
import hmac

from games.rules.dice import commitment, throw


def test_the_dice_are_the_base_six_digits_of_the_secrets_hmac():
    secret = bytes(range(32))
    rest = int(hmac.new(secret, b"12", hashlib.sha256).hexdigest(), 16)
    faces = []
    for _ in range(6):
        rest, digit = divmod(rest, 6)
        faces.append(digit + 1)
    assert throw(secret, 12) == tuple(faces)
    assert commitment(secret) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
