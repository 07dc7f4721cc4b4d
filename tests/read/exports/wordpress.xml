<?xml version="1.0" encoding="UTF-8" ?>
<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/">
<channel>
  <title>A blog</title>
  <atom:link rel="hub" href="https://blog.example/hub"/>
  <item>
    <title>Rutte&nbsp;stopt</title>
    <guid>https://blog.example/?p=5</guid>
    <content:encoded><![CDATA[[caption id="x"]<img src="a.png">[/caption]<p>Hij gaat.</p>]]></content:encoded>
    <wp:status>publish</wp:status>
    <wp:post_type>post</wp:post_type>
    <wp:comment>
      <wp:comment_id>1</wp:comment_id>
      <wp:comment_author>Anna</wp:comment_author>
      <wp:comment_date>2024-03-28 15:05:00</wp:comment_date>
      <wp:comment_date_gmt>2024-03-28 14:05:00</wp:comment_date_gmt>
      <wp:comment_content><![CDATA[Jan &amp; Piet]]></wp:comment_content>
      <wp:comment_approved>1</wp:comment_approved>
      <wp:comment_parent>0</wp:comment_parent>
    </wp:comment>
    <wp:comment>
      <wp:comment_id>2</wp:comment_id>
      <wp:comment_date_gmt>0000-00-00 00:00:00</wp:comment_date_gmt>
      <wp:comment_content><![CDATA[<blockquote>Jan</blockquote>Wie?]]></wp:comment_content>
      <wp:comment_parent>1</wp:comment_parent>
    </wp:comment>
    <wp:comment><wp:comment_content>Buy</wp:comment_content><wp:comment_approved>spam</wp:comment_approved></wp:comment>
    <wp:comment><wp:comment_content>Seen</wp:comment_content><wp:comment_type>pingback</wp:comment_type></wp:comment>
  </item>
  <item><title>Secret</title><wp:status>draft</wp:status></item>
  <item><title>a.png</title><wp:post_type>attachment</wp:post_type></item>
</channel>
</rss>
