"""Finding an object: by its category (`objectnav`), or by the need that it meets (`demand`)."""

from askway.tasks.objects._demand import Demand
from askway.tasks.objects._objectnav import ObjectNav

__all__ = ["Demand", "ObjectNav"]
