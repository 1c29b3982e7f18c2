def news(phone):
    """The next event that is not a beat. A phone that has fallen behind gets only beats."""
    events = (phone.next(beats=True) for _ in range(10))
    return next(event for event in events if event["event"] != "beat")
