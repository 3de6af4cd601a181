"""FreeAskWorld's Direction Inquiry task, in generated towns."""

from askway.tasks.inquiry._episode import InquiryEpisode
from askway.tasks.inquiry._episode_files import write_episodes
from askway.tasks.inquiry._inquiry import Inquiry

__all__ = ["Inquiry", "InquiryEpisode", "write_episodes"]
