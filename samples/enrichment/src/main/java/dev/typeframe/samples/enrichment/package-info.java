/**
 * A job between Kafka and PostgreSQL. The job is {@link
 * dev.typeframe.samples.enrichment.SalesPerCountry}; the rest gives it servers and orders.
 */
@NullMarked
package dev.typeframe.samples.enrichment;

import org.jspecify.annotations.NullMarked;
