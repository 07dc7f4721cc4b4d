<?xml version="1.0" encoding="utf-8"?>
<disqus xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals">
  <thread dsq:id="5"><title>Rutte stopt</title><message>Hij gaat.</message></thread>
  <thread dsq:id="6"><title>Rutte stopt</title><message/></thread>
  <post dsq:id="1">
    <message><![CDATA[<p>Jan &amp; Piet</p>]]></message>
    <createdAt>2024-03-28T14:05:00Z</createdAt>
    <isDeleted>false</isDeleted>
    <author><name>Anna</name></author>
    <thread dsq:id="5"/>
  </post>
  <post dsq:id="2">
    <message><![CDATA[<blockquote>Jan</blockquote><p>Wie?</p>]]></message>
    <thread dsq:id="5"/>
    <parent dsq:id="1"/>
  </post>
  <post dsq:id="3"><message>Buy</message><isSpam>true</isSpam><thread dsq:id="5"/></post>
  <post dsq:id="4"><message>Oops</message><isDeleted>true</isDeleted><thread dsq:id="5"/></post>
</disqus>
