"""Training ETPNav and BEVBert, on tapes of a teacher's walks."""

from askway.training.continuous._courses import BevBertCourse, EtpNavCourse

__all__ = ["BevBertCourse", "EtpNavCourse"]
