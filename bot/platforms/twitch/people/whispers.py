"""Private messages, within the account's daily quota of recipients."""

from bot.platforms.protocol import Done, Outcome, Refused
from bot.platforms.twitch.connection.faults import Fault, faults
from bot.platforms.twitch.login.lifetime import Account
from bot.platforms.twitch.memory import Recent

RECIPIENTS = 40
DAY = 24 * 3600
QUOTA_SPENT = f"Twitch lets an account whisper to only {RECIPIENTS} people a day"


class Whispers:
    def __init__(self) -> None:
        self._reached = Recent[str](RECIPIENTS)
        self._put_off = Recent[str](RECIPIENTS)

    async def send(self, account: Account, person_id: str, text: str) -> Outcome:
        if person_id == account.id:
            return Refused("Twitch does not let an account whisper to itself")
        if person_id not in self._reached and self._reached.is_full():
            return Refused(QUOTA_SPENT)
        try:
            with faults():
                sender = account.client.create_partialuser(account.id)
                await sender.send_whisper(to_user=person_id, message=text)
        except Fault as fault:
            return self._outcome(person_id, fault)
        self._reached.add(person_id, DAY)
        return Done()

    def _outcome(self, person_id: str, fault: Fault) -> Outcome:
        if fault.status == 429 and person_id not in self._reached:
            # Twitch says 429 for speed and for the quota, which an earlier run may have spent.
            # The budget sees to speed, so a second one means the quota.
            if person_id in self._put_off:
                return Refused(QUOTA_SPENT)
            self._put_off.add(person_id, 60)
        return fault.outcome
