package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.utils.Utils;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * Assigns each feed to one of the group's members that list it, and leaves it with its owner while that remains a
 * member. Feed ids travel in the user data of the subscription and the assignment; no partition is assigned.
 */
public final class FeedAssignor implements ConsumerPartitionAssignor, Configurable {
    /** The consumer setting that holds the {@link Member}. */
    static final String MEMBER_KEY = "lexstream.feed.member";

    /** The feeds that one instance lists and those that it owns. Only the consumer's thread accesses it. */
    static final class Member {
        final Set<String> listedIds;
        Set<String> ownedIds = Set.of();

        Member(Set<String> listedIds) {
            this.listedIds = listedIds;
        }
    }

    private Member member = new Member(Set.of());

    @Override
    public void configure(Map<String, ?> config) {
        member = (Member) requireNonNull(config.get(MEMBER_KEY));
    }

    @Override
    public String name() {
        return "lexstream-feeds";
    }

    @Override
    public ByteBuffer subscriptionUserData(Set<String> topics) {
        return ByteBuffer.wrap(writeIds(writeIds(new ByteSink(), member.ownedIds), member.listedIds)
                .toArray());
    }

    @Override
    public GroupAssignment assign(Cluster metadata, GroupSubscription group) {
        Map<String, ByteSource> userData = new TreeMap<>();
        group.groupSubscription()
                .forEach((memberId, subscription) ->
                        userData.put(memberId, new ByteSource(Utils.toArray(subscription.userData()))));
        Map<String, String> ownersByFeed = new HashMap<>();
        // The first pass reads the feeds that each member owns, and the second those that it lists.
        for (int pass = 0; pass < 2; pass++) {
            userData.forEach((memberId, in) -> readIds(in).forEach(id -> ownersByFeed.putIfAbsent(id, memberId)));
        }
        Map<String, Assignment> assignments = new HashMap<>();
        for (String memberId : userData.keySet()) {
            List<String> ids = ownersByFeed.keySet().stream()
                    .filter(id -> memberId.equals(ownersByFeed.get(id)))
                    .toList();
            assignments.put(
                    memberId,
                    new Assignment(
                            List.of(),
                            ByteBuffer.wrap(writeIds(new ByteSink(), ids).toArray())));
        }
        return new GroupAssignment(assignments);
    }

    @Override
    public void onAssignment(Assignment assignment, ConsumerGroupMetadata metadata) {
        member.ownedIds = readIds(new ByteSource(Utils.toArray(assignment.userData())));
    }

    private static ByteSink writeIds(ByteSink out, Collection<String> ids) {
        out.writeVarint(ids.size());
        ids.forEach(out::writeString);
        return out;
    }

    private static Set<String> readIds(ByteSource in) {
        Set<String> ids = new HashSet<>();
        for (int count = in.readVarint(); count > 0; count--) {
            ids.add(in.readString());
        }
        return ids;
    }
}
