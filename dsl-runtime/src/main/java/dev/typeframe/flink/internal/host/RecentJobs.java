package dev.typeframe.flink.internal.host;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.application.ArchivedApplication;
import org.apache.flink.runtime.dispatcher.MemoryArchivedApplicationStore;
import org.apache.flink.runtime.scheduler.ExecutionGraphInfo;

/**
 * The archive of ended jobs, cut to the last few. It is read only when a job ends before the
 * request for its result arrives, which is sent as soon as the job is accepted.
 */
final class RecentJobs extends MemoryArchivedApplicationStore {
  private static final int KEPT = 64;

  private final Map<JobID, ExecutionGraphInfo> jobs = new LinkedHashMap<>();

  @Override
  public void put(ArchivedApplication application) {
    jobs.putAll(application.getJobs());
    while (jobs.size() > KEPT) {
      jobs.remove(jobs.keySet().iterator().next());
    }
  }

  @Override
  public Optional<ExecutionGraphInfo> getExecutionGraphInfo(JobID job) {
    return Optional.ofNullable(jobs.get(job));
  }
}
